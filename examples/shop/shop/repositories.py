from shop.base import Repository


class AccountRepository(Repository):
    table = "account"


class AddressRepository(Repository):
    table = "address"


class BasketRepository(Repository):
    table = "basket"


class CouponRepository(Repository):
    table = "coupon"


class CustomerRepository(Repository):
    table = "customer"


class InvoiceRepository(Repository):
    table = "invoice"


class OrderRepository(Repository):
    table = "order"


class PaymentRepository(Repository):
    table = "payment"


class ProductRepository(Repository):
    table = "product"


class RefundRepository(Repository):
    table = "refund"


class ReviewRepository(Repository):
    table = "review"


class ShipmentRepository(Repository):
    table = "shipment"


class Voucher(Repository):
    table = "voucher"
